// Runs the WebAssembly build as the `lintel` command: node run_in_node.js RUNTIME.js ARGUMENT...
/* eslint-env node */
"use strict";

const fs = require("fs");
const path = require("path");

const [runtime, ...words] = process.argv.slice(2);
const printTo = (stream) => (line) => stream.write(line + "\n");
const preRun = [(module) => Object.assign(module.ENV, { XDG_CACHE_HOME: process.env.XDG_CACHE_HOME })];

require(path.resolve(runtime))({ preRun, print: printTo(process.stdout), printErr: printTo(process.stderr) }).then(({ FS, callMain }) => {
  for (const name of fs.readdirSync("/").filter((each) => !["dev", "proc"].includes(each))) {
    if (fs.lstatSync("/" + name).isDirectory()) {
      FS.mkdirTree("/" + name);
      FS.mount(FS.filesystems.NODEFS, { root: "/" + name }, "/" + name);
    }
  }
  FS.chdir(process.cwd());
  const status = callMain(words);
  process.stdout.write("", () => process.exit(status));
});
