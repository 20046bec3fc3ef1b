<?xml version="1.0" encoding="utf-8"?>
<postlinks>
  <row Id="1" PostId="6" RelatedPostId="1" LinkTypeId="1" CreationDate="2024-05-05T16:25:00.000" />
  <row Id="2" PostId="6" RelatedPostId="1" LinkTypeId="3" CreationDate="2024-05-05T17:00:00.000" />
</postlinks>
