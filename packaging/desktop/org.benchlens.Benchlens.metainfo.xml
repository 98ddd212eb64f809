<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.benchlens.Benchlens</id>
  <name>Benchlens</name>
  <summary>Browse and compare benchmark results</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Benchlens opens the results of TensorFlow's benchmarks and of Google Benchmark. It tells whether something got
      slower, whether that is noise, which commit did it and whether the machine was different. It also shows XLA's
      autotune files and tensors, runs benchmarks in the background, and exports charts and reports.
    </p>
  </description>
  <launchable type="desktop-id">org.benchlens.Benchlens.desktop</launchable>
  <provides>
    <binary>benchlens</binary>
    <mediatype>application/x-benchlens-workspace</mediatype>
    <mediatype>text/x-textproto</mediatype>
  </provides>
  <releases>
    <release version="@PROJECT_VERSION@" date="@day@"/>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
