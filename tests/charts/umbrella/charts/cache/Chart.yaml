apiVersion: v1
name: cache
version: 2.3.0
