<?xml version="1.0" encoding="utf-8"?>
<DotNetCliTool Version="2">
  <Commands>
    <Command Name="cameo" EntryPoint="bin/cameo" Runner="executable" />
  </Commands>
</DotNetCliTool>
