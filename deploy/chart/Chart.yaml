apiVersion: v2
name: kubetables
description: Kubernetes clusters as SQL tables, with history
type: application
version: 0.1.0
appVersion: 0.1.0
