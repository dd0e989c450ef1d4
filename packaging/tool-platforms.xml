<?xml version="1.0" encoding="utf-8"?>
<DotNetCliTool Version="2">
  <Commands>
    <Command Name="cameo" />
  </Commands>
  <RuntimeIdentifierPackages>
    <RuntimeIdentifierPackage RuntimeIdentifier="linux-x64" Id="cameo.linux-x64" />
    <RuntimeIdentifierPackage RuntimeIdentifier="linux-arm64" Id="cameo.linux-arm64" />
  </RuntimeIdentifierPackages>
</DotNetCliTool>
