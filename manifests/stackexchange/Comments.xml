<?xml version="1.0" encoding="utf-8"?>
<comments>
  <row Id="1" PostId="1" UserId="2" Score="1" CreationDate="2024-03-01T08:15:00.000" Text="How hot is the oven?" />
  <row Id="2" PostId="2" UserId="1" Score="0" CreationDate="2024-03-03T09:00:00.000" Text="That did it." />
</comments>
