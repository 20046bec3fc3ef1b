schema:
  metadata: {name: bikes}
  graph:
    vertex_config:
      vertices:
        - {name: Bike, identity: [bike], properties: [{name: bike, type: INT}]}
        - {name: Station, identity: [code]}
    edge_config:
      edges:
        - {source: Bike, relation: DOCKED_AT, target: Station}
ingestion_model:
  resources:
    - name: dockings
      pipeline:
        - call: {module: bikes, foo: station_code, input: [station], output: [code]}
        - vertex: Bike
        - vertex: Station
bindings:
  connectors:
    - {resource_name: dockings, path: data/monday.docklog}
