#!/usr/bin/env bash
# Runs a Windows program under Wine, whose own files are in the build folder.
WINEPREFIX=$(realpath -m "$(dirname "$0")/../../build/ports/wine")
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8

# Wine's servers outlive the program that starts them, and would hold its pipes open.
wine cmd /c exit </dev/null >/dev/null 2>&1
exec wine "$@"
