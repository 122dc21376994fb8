# Alert rules for the /metrics of `reckoner-sim monitor`. Name this file under `rule_files` in
# prometheus.yml, and give the monitor's scrape job the name `reckoner`.
groups:
  - name: reckoner
    rules:
      - alert: ReckonerMonitorDown
        expr: up{job="reckoner"} == 0 or absent(up{job="reckoner"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Prometheus cannot scrape the monitor, so no box is watched

      - alert: ReckonerBrokerLost
        expr: reckoner_monitor_connected == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: The monitor does not hear its broker, so no box is watched

      # Without a broker every box looks down, and the alert above is the one to act on.
      - alert: ReckonerBoxDown
        expr: reckoner_up == 0 and on (job, instance) reckoner_monitor_connected == 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: Box {{ $labels.box }} sends no telemetry

      - alert: ReckonerSharedName
        expr: reckoner_shared_name == 1
        labels: {severity: critical}
        annotations:
          summary: Two boxes publish under the name {{ $labels.box }}

      # The box has already waited before it raised the alarm.
      - alert: ReckonerFault
        expr: >-
          reckoner_alarm{alarm!~"mqtt_refused|silent_lan|lost_host|not_to_lan|other_box|id_conflict|no_ownship|pass_through"} == 1
        labels: {severity: critical}
        annotations:
          summary: Box {{ $labels.box }} has the fault {{ $labels.alarm }}

      # silent_lan is left out, since it stands whenever no exercise is running.
      - alert: ReckonerWarning
        expr: >-
          reckoner_alarm{alarm=~"mqtt_refused|lost_host|not_to_lan|other_box|id_conflict|no_ownship|pass_through"} == 1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Box {{ $labels.box }} has the warning {{ $labels.alarm }}

      # A burst can raise and clear its alarm between two scrapes, but the total keeps it.
      - alert: ReckonerPacketsLost
        expr: increase(reckoner_kernel_drops_total[5m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Box {{ $labels.box }} has lost packets in the last 5 minutes

      - alert: ReckonerBoxRestarted
        expr: resets(reckoner_uptime_s[10m]) > 0 unless reckoner_shared_name == 1
        labels: {severity: warning}
        annotations:
          summary: Box {{ $labels.box }} has restarted in the last 10 minutes
