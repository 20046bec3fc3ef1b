<?xml version="1.0" encoding="utf-8"?>
<posts>
  <row Id="1" PostTypeId="1" AcceptedAnswerId="2" OwnerUserId="1" CreationDate="2024-03-01T08:00:00.000" Score="7" ViewCount="210" AnswerCount="2" CommentCount="1" Tags="&lt;sourdough&gt;&lt;ovens&gt;" Title="Why is my crust pale?" Body="&lt;p&gt;Forty minutes, and still no colour.&lt;/p&gt;" />
  <row Id="2" PostTypeId="2" ParentId="1" OwnerUserId="2" CreationDate="2024-03-01T08:41:12.500" Score="11" CommentCount="1" Body="&lt;p&gt;Take the lid off halfway.&lt;/p&gt;" />
  <row Id="3" PostTypeId="2" ParentId="1" OwnerUserId="3" CreationDate="2024-03-02T21:10:05.020" Score="2" CommentCount="0" Body="&lt;p&gt;It may be overproofed.&lt;/p&gt;" />
  <row Id="4" PostTypeId="1" AcceptedAnswerId="5" OwnerUserId="3" CreationDate="2024-04-10T12:30:00.000" Score="3" ViewCount="64" AnswerCount="1" CommentCount="0" Tags="|sourdough|rye|" Title="Can a wheat starter raise rye?" Body="&lt;p&gt;I keep only one jar.&lt;/p&gt;" />
  <row Id="5" PostTypeId="2" ParentId="4" OwnerUserId="2" CreationDate="2024-04-10T13:02:44.870" Score="5" CommentCount="0" Body="&lt;p&gt;Yes, after two feeds.&lt;/p&gt;" />
  <row Id="6" PostTypeId="1" CreationDate="2024-05-05T16:20:00.000" Score="0" ViewCount="9" AnswerCount="0" CommentCount="0" Tags="|ovens|" Title="Bread will not brown" Body="&lt;p&gt;Is it the oven?&lt;/p&gt;" />
  <row Id="7" PostTypeId="5" OwnerUserId="-1" CreationDate="2024-05-06T00:00:00.000" Score="0" CommentCount="0" Body="A tag wiki, which is neither question nor answer." />
</posts>
