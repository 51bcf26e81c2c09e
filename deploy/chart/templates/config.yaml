apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "kubetables.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "kubetables.labels" . | nindent 4 }}
data:
  kubetables.toml: {{ toToml .Values.config | toJson }}
