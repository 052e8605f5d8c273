apiVersion: v2
name: unlisted
version: 0.1.0
