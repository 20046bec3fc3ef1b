<?xml version="1.0" encoding="utf-8"?>
<tags>
  <row Id="1" TagName="sourdough" Count="2" />
  <row Id="2" TagName="ovens" Count="2" />
  <row Id="3" TagName="rye" Count="1" />
</tags>
