one: 1
half: 0.5
million: 1000000
large: 12345678901234567890
zero: 0
word: hello
empty: ""
nothing: null
yes: on
list: [a, 1, true, null]
map: {b: 2, a: 1, nested: {x: y1}}
pods: [{name: a, ports: [80, 443]}, {name: b, ports: []}]
templated: "{{ .Values.word }}-{{ .Release.Name }}"
strings:
  - "yes"
  - "1.0"
  - "1e3"
  - "0x1F"
  - "1:30"
  - "2024-01-02"
  - "2024-01-02T03:04:05Z"
  - ".inf"
  - "~"
  - "a: b"
  - "a #b"
  - "a#b"
  - "- a"
  - "-a"
  - "*a"
  - "it's"
  - "'a'"
  - " a"
  - "a "
  - "a:"
  - "a\tb"
  - "é😀"
  - "<<"
  - "---"
  - "{{ a }}"
blocks:
  clip: "a\nb\n"
  strip: "a\n\nb"
  keep: "a\n\n"
  lead: " a\nb"
  trailing: "a \nb"
  only: "\n"
long:
  plain: the quick brown fox jumps over the lazy dog and then the quick brown fox jumps over the lazy dog again and again and again until it is dark and all the dogs sleep
  single: "{{ the quick brown fox jumps over the lazy dog and then the quick brown  fox  jumps over the lazy dog's bowl }}"
  double: "the\tquick brown fox jumps over the lazy dog and then the quick brown fox jumps  over  the  lazy dog "
keys: {a10: 1, a2: 1, A: 1, _b: 1, "10": 1, "9": 1, a-b: 1, ab: 1, "": 1, "a b": 1}
