cases:
  - name: the sample
    vertices: {book: 4, reviewer: 3}
    edges: {review: 5}

  - name: a review is an edge, with a number and a date
    given:
      books:
        - isbn: "1"
          title: Emma
          reviews:
            - {reviewer: {email: a@example.org, name: Ann}, rating: "4", text: Sly., reviewed_at: 9 March 2025}
            - {reviewer: {email: b@example.org}, rating: 2, text: null}
    exact: true
    vertices:
      book: [{isbn: "1", title: Emma}]
      reviewer: [{email: a@example.org, name: Ann}, {email: b@example.org}]
    edges:
      review:
        - {from: a@example.org, to: "1", properties: {rating: 4, review_text: Sly., reviewed_at: 2025-03-09}}
        - {from: b@example.org, to: "1", properties: {rating: 2}}

  - name: a rating that is no number rejects its book
    given:
      books:
        - {isbn: "1", reviews: [{reviewer: {email: a@example.org}, rating: five}]}
        - {isbn: "2"}
    vertices: {book: [{isbn: "2"}], reviewer: 0}
    rejects: [is not a number]
