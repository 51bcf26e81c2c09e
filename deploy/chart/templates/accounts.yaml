{{- range include "kubetables.commands" . | splitList " " }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "kubetables.nameOf" (list $ .) }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "kubetables.labels" $ | nindent 4 }}
  annotations: {{- toYaml $.Values.serviceAccount.annotations | nindent 4 }}
{{- end }}
