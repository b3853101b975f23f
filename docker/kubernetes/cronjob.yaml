# The nightly job, on three workers. docs/sync.md has the Secret and ConfigMap that it needs.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: codehop-sync
spec:
  schedule: "0 2 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  jobTemplate:
    spec:
      # Every worker gets the whole list. They divide it through leases in Neo4j.
      parallelism: 3
      completions: 3
      completionMode: Indexed
      # Counted for each worker, so that one broken repository does not end the others' work.
      backoffLimitPerIndex: 1
      activeDeadlineSeconds: 21600
      template:
        metadata:
          labels:
            app.kubernetes.io/name: codehop-sync
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          # A Service named codehop-neo4j would otherwise set variables that look like settings.
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            runAsGroup: 10001
            fsGroup: 10001
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: sync
              image: registry.example.com/codehop:0.1.0
              args: [sync, /etc/codehop/repositories.toml]
              envFrom:
                - secretRef:
                    name: codehop
              resources:
                requests: {cpu: "2", memory: 2Gi}
                limits: {memory: 6Gi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - {name: repositories, mountPath: /etc/codehop, readOnly: true}
                - {name: data, mountPath: /data}
                - {name: tmp, mountPath: /tmp}
          volumes:
            - {name: repositories, configMap: {name: codehop-repositories}}
            - {name: data, emptyDir: {}}
            - {name: tmp, emptyDir: {}}
