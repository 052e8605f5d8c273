apiVersion: v2
name: queue
version: 0.1.0
