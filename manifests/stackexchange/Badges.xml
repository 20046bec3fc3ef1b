<?xml version="1.0" encoding="utf-8"?>
<badges>
  <row Id="1" UserId="1" Name="Student" Date="2024-03-01T09:00:00.000" Class="3" TagBased="False" />
  <row Id="2" UserId="2" Name="sourdough" Date="2024-04-11T03:00:00.000" Class="3" TagBased="True" />
</badges>
