cases:
  - name: the sample
    vertices: {sp: 2, vsp: 5, vbp: 6, mnt: 2, suite: 3, altdeps: 2}
    edges: {builds: 6, contains: 7, next: 6, is_satisfied_by: 4}

  - name: clauses, choices and version constraints
    given:
      packages:
        - {package: a, version: "1", depends: "b (>= 1), b (<< 2), python3:any [amd64] <!nocheck>, c | d (= 3)"}
    edges:
      depends:
        - {to: b, properties: {reltype: ">=", relversion: "1"}}
        - {to: b, properties: {reltype: "<<", relversion: "2"}}
        - {to: "python3:any", properties: {reltype: none, relversion: "1"}}
        - {to: c | d (= 3), properties: {reltype: none, relversion: "1"}}
      is_satisfied_by:
        - {to: c, properties: {reltype: none}}
        - {to: d, properties: {reltype: "=", relversion: "3"}}

  - name: versions follow each other in Debian's order
    given:
      packages:
        - {package: a, version: "1:0.1"}
        - {package: a, version: "1.10"}
        - {package: a, version: "1.2"}
        - {package: a, version: "1.2~rc1"}
        - {package: b, version: "1.5"}
    edges:
      next:
        - {from: [a, "1.2~rc1"], to: [a, "1.2"]}
        - {from: [a, "1.2"], to: [a, "1.10"]}
        - {from: [a, "1.10"], to: [a, "1:0.1"]}

  - name: a source builds its binary's rebuilds too
    given:
      packages: [{package: a, version: "1-1"}, {package: a, version: "1-1+b2"}, {package: a, version: "2-1"}]
      sources: [{source: s, version: "1-1", bin: "a, a-udeb"}]
    edges:
      builds: [{from: [s, "1-1"], to: [a, "1-1"]}, {from: [s, "1-1"], to: [a, "1-1+b2"]}]
