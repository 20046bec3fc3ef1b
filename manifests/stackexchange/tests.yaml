# XML has only text, so the given values are quoted.
cases:
  - name: the sample
    exact: true
    vertices: {Tag: 3, User: 4, Question: 3, Answer: 3, Comment: 2, Badge: 2}
    edges:
      {ASKED: 2, ANSWERED: 3, TAGGED_WITH: 5, HAS_ANSWER: 3, ACCEPTED_ANSWER: 2, LINKED_TO: 2,
       WROTE_COMMENT: 2, COMMENTED_ON: 1, COMMENTED_ON_ANSWER: 1, EARNED: 2}

  - name: both tag styles
    given:
      tags: [{Id: "1", TagName: c++}, {Id: "2", TagName: rye}]
      posts:
        - {Id: "10", PostTypeId: "1", Tags: "<c++><rye>"}
        - {Id: "11", PostTypeId: "1", Tags: "|rye|unknown|"}
    edges:
      TAGGED_WITH: [{from: 10, to: {TagName: c++}}, {from: 10, to: {TagName: rye}}, {from: 11, to: {TagName: rye}}]

  - name: a comment finds a question or an answer, and no deleted post
    given:
      posts: [{Id: "1", PostTypeId: "1"}, {Id: "2", PostTypeId: "2", ParentId: "1"}]
      comments: [{Id: "7", PostId: "1"}, {Id: "8", PostId: "2"}, {Id: "9", PostId: "3"}]
    edges:
      COMMENTED_ON: [{from: 7, to: 1}]
      COMMENTED_ON_ANSWER: [{from: 8, to: 2}]
