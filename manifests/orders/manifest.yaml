# User documents with arrays inside arrays. Each element becomes a vertex, linked to its parent.
schema:
  metadata: {name: orders}
  graph:
    vertex_config:
      vertices:
        - {name: User, identity: [user_id], properties: [name]}
        - name: Order
          identity: [order_id]
          properties: [{name: placed_at, type: DATETIME}, shipping]
          objects: flatten # `shipping` is an object: each of its fields becomes a property
        - name: LineItem
          blank: true # it has no key, so two equal lines are two vertices
          properties: [sku, {name: quantity, type: INT}]
        - name: Transaction
          identity: [id]
          properties: [{name: amount, type: FLOAT}]
          objects: flatten
    edge_config:
      edges:
        - {source: User, relation: PLACED, target: Order}
        - {source: Order, relation: HAS_ITEM, target: LineItem}
        - {source: User, relation: HAS_TRANSACTION, target: Transaction}

ingestion_model:
  resources:
    - name: users
      pipeline:
        - vertex: User
        - key: orders
          pipeline:
            - vertex: Order
            - connect: {from: User, relation: PLACED, to: Order}
            - key: line_items
              pipeline:
                - vertex: LineItem
                - connect: {from: Order, relation: HAS_ITEM, to: LineItem}
        - key: transactions
          pipeline:
            - vertex: Transaction
              other_fields: {of: properties} # whatever is there, declared or not
            - connect: {from: User, relation: HAS_TRANSACTION, to: Transaction}

bindings:
  connectors:
    - {resource_name: users, path: users.jsonl}
