# Books and their reviews, straight from nested JSON.
schema:
  metadata: {name: books}
  graph:
    vertex_config:
      vertices:
        - {name: book, identity: [isbn], properties: [title]}
        - {name: reviewer, identity: [email], properties: [name]}
    edge_config:
      edges:
        - source: reviewer
          relation: review
          target: book
          properties:
            - {name: rating, type: INT}
            - {name: reviewed_at, type: DATE}
            - review_text

ingestion_model:
  resources:
    - name: books
      pipeline:
        - vertex: book
        - key: reviews # for each of the book's reviews
          pipeline:
            - key: reviewer
              pipeline:
                - vertex: reviewer
            - connect: {from: reviewer, relation: review, to: book, properties: {review_text: text}}

bindings:
  connectors:
    - {resource_name: books, path: source.json, record_path: books}
