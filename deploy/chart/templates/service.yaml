apiVersion: v1
kind: Service
metadata:
  name: {{ include "kubetables.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "kubetables.labels" . | nindent 4 }}
  annotations: {{- toYaml .Values.service.annotations | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "kubetables.selector" (list . (include "kubetables.server" .)) | nindent 4 }}
  ports:
    - name: {{ if .Values.tls.secretName }}https{{ else }}http{{ end }}
      port: {{ .Values.service.port }}
      targetPort: web
