<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-benchlens-workspace">
    <comment>Benchlens workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="benchlens"/>
    <glob pattern="*.benchlens"/>
  </mime-type>
  <mime-type type="text/x-textproto">
    <comment>Protocol buffer as text</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.pbtxt"/>
    <glob pattern="*.textproto"/>
    <glob pattern="*.txtpb"/>
  </mime-type>
</mime-info>
