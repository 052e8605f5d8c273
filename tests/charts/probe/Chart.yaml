apiVersion: v2
name: probe
version: 1.2.3
appVersion: 1.10
description: Prints one expression of expressions.tsv at a time.
keywords: [a, b]
annotations:
  category: test
