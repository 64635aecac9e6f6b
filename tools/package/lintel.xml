<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-lintel-map">
    <comment>Lintel map</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lintel"/>
    <glob pattern="*.sectors"/>
  </mime-type>
</mime-info>
