<?xml version="1.0" encoding="utf-8"?>
<users>
  <row Id="-1" DisplayName="Community" Reputation="1" CreationDate="2024-01-01T00:00:00.000" Views="0" UpVotes="0" DownVotes="0" />
  <row Id="1" DisplayName="crumb" Reputation="120" CreationDate="2024-01-03T10:12:41.310" Views="14" UpVotes="9" DownVotes="0" />
  <row Id="2" DisplayName="levain" Reputation="845" CreationDate="2024-01-04T18:02:07.953" Views="52" UpVotes="31" DownVotes="2" />
  <row Id="3" DisplayName="banneton" Reputation="36" CreationDate="2024-02-19T07:45:00.127" Views="3" UpVotes="1" DownVotes="0" />
</users>
