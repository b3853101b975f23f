# A sync that stays running, and the MCP server. docs/sync.md has the Secrets and ConfigMap that
# they need. Use this file or cronjob.yaml.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: codehop-sync
spec:
  # Every worker gets the whole list. Whichever hears of a push fetches it.
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: codehop-sync}
  template:
    metadata:
      labels: {app.kubernetes.io/name: codehop-sync}
    spec:
      automountServiceAccountToken: false
      # A Service named codehop-neo4j would otherwise set variables that look like settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sync
          image: registry.example.com/codehop:0.1.0
          args: [sync, /etc/codehop/repositories.toml, --interval, 15m, --webhook, --host, 0.0.0.0]
          envFrom:
            - secretRef: {name: codehop}
          ports:
            - {name: http, containerPort: 8766}
          readinessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 10
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 6Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: repositories, mountPath: /etc/codehop, readOnly: true}
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: repositories, configMap: {name: codehop-repositories}}
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: codehop-sync
spec:
  selector: {app.kubernetes.io/name: codehop-sync}
  ports:
    - {name: http, port: 8766, targetPort: http}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: codehop-mcp
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: codehop-mcp}
  template:
    metadata:
      labels: {app.kubernetes.io/name: codehop-mcp}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: mcp
          image: registry.example.com/codehop:0.1.0
          args: [serve, --http, --host, 0.0.0.0]
          envFrom:
            - secretRef: {name: codehop}
          env:
            - {name: CODEHOP_TOKENS_FILE, value: /etc/codehop/tokens}
          ports:
            - {name: http, containerPort: 8765}
          readinessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 10
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            # The whole folder, since a file that is mounted by subPath is never updated.
            - {name: tokens, mountPath: /etc/codehop, readOnly: true}
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tokens, secret: {secretName: codehop-tokens}}
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: codehop-mcp
spec:
  selector: {app.kubernetes.io/name: codehop-mcp}
  ports:
    - {name: http, port: 8765, targetPort: http}
