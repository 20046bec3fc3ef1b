cases:
  - name: the sample
    vertices: {package: 5, maintainer: 2, bug: 3}
    edges: {depends: 4, recommends: 1, suggests: 1, breaks: 1, maintainer -> package: 4, package -> bug: 3}

  - name: two constraints on one package are one edge, and leave its version alone
    given:
      packages:
        - {name: a, version: "1", dependencies: {pre-depends: [{name: b, version: ">= 1"}, {name: b, version: "<< 2"}]}}
    vertices:
      package: [{name: a, version: "1"}, {name: b, version: null}]
    edges:
      pre_depends: [{from: a, to: b}]

  - name: a bug of a package that has no record
    given:
      bugs: [{bug_num: 7, package: gone}]
    edges:
      package -> bug: [{from: gone, to: 7}]
