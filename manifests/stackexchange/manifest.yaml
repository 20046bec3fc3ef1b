# A Stack Exchange data dump: six XML files, each read once.
schema:
  metadata: {name: stackexchange}
  graph:
    vertex_config:
      vertices:
        - name: Tag
          identity: [Id]
          secondary_identities: [TagName] # posts name their tags
          properties: [{name: Id, type: INT}, TagName, {name: Count, type: INT}]
        - name: User
          identity: [Id]
          properties:
            - {name: Id, type: INT}
            - DisplayName
            - {name: CreationDate, type: DATETIME, zone: UTC}
            - {name: Reputation, type: INT}
            - {name: Views, type: INT}
            - {name: UpVotes, type: INT}
            - {name: DownVotes, type: INT}
        - name: Question
          identity: [Id]
          properties:
            - {name: Id, type: INT}
            - Title
            - Body
            - Tags
            - {name: CreationDate, type: DATETIME, zone: UTC}
            - {name: Score, type: INT}
            - {name: ViewCount, type: INT}
            - {name: AnswerCount, type: INT}
            - {name: CommentCount, type: INT}
        - name: Answer
          identity: [Id]
          properties:
            - {name: Id, type: INT}
            - Body
            - {name: CreationDate, type: DATETIME, zone: UTC}
            - {name: Score, type: INT}
            - {name: CommentCount, type: INT}
        - name: Comment
          identity: [Id]
          properties:
            - {name: Id, type: INT}
            - Text
            - {name: CreationDate, type: DATETIME, zone: UTC}
            - {name: Score, type: INT}
        - name: Badge
          identity: [Id]
          properties:
            - {name: Id, type: INT}
            - Name
            - {name: Date, type: DATETIME, zone: UTC}
            - {name: BadgeClass, type: INT}
            - {name: TagBased, type: BOOL}
    edge_config:
      edges:
        - {source: User, relation: ASKED, target: Question}
        - {source: User, relation: ANSWERED, target: Answer}
        - {source: User, relation: WROTE_COMMENT, target: Comment}
        - {source: User, relation: EARNED, target: Badge}
        - {source: Question, relation: TAGGED_WITH, target: Tag}
        - {source: Question, relation: HAS_ANSWER, target: Answer}
        - {source: Question, relation: ACCEPTED_ANSWER, target: Answer}
        - {source: Question, relation: LINKED_TO, target: Question, properties: [{name: LinkType, type: INT}]}
        - {source: Comment, relation: COMMENTED_ON, target: Question}
        - {source: Comment, relation: COMMENTED_ON_ANSWER, target: Answer}

ingestion_model:
  resources:
    - name: tags
      pipeline:
        - vertex: Tag

    - name: users
      pipeline:
        - vertex: User

    - name: posts
      infer_edges: false
      pipeline:
        - when: PostTypeId == "1"
          pipeline:
            - vertex: Question
            - connect: {from: User, from_key: OwnerUserId, relation: ASKED, to: Question}
            - connect: {from: Question, relation: ACCEPTED_ANSWER, to: Answer, to_key: AcceptedAnswerId}
            - key: Tags
              split_regex: "[<>|]" # older dumps write <a><b>, newer ones |a|b|
              as: tag
              pipeline:
                - connect: {from: Question, relation: TAGGED_WITH, to: Tag, to_key: {TagName: tag}}
        - when: PostTypeId == "2"
          pipeline:
            - vertex: Answer
            - connect: {from: User, from_key: OwnerUserId, relation: ANSWERED, to: Answer}
            - connect: {from: Question, from_key: ParentId, relation: HAS_ANSWER, to: Answer}

    - name: comments
      pipeline:
        - vertex: Comment
        - connect: {from: User, from_key: UserId, relation: WROTE_COMMENT, to: Comment}
        # The post may be of either type, and the schema names the edge to each.
        - connect: {from: Comment, to: [Question, Answer], to_key: PostId}

    - name: badges
      pipeline:
        - vertex: Badge
          from: {BadgeClass: Class}
        - connect: {from: User, from_key: UserId, relation: EARNED, to: Badge}

    - name: links
      pipeline:
        - connect:
            from: Question
            from_key: PostId
            relation: LINKED_TO
            to: Question
            to_key: RelatedPostId
            properties: {LinkType: LinkTypeId}

bindings:
  connectors:
    - {resource_name: tags, path: Tags.xml, element: row}
    - {resource_name: users, path: Users.xml, element: row}
    - {resource_name: posts, path: Posts.xml, element: row}
    - {resource_name: comments, path: Comments.xml, element: row}
    - {resource_name: badges, path: Badges.xml, element: row}
    - {resource_name: links, path: PostLinks.xml, element: row}
