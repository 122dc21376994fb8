rule_files: [../../../../examples/prometheus-rules.yml]
evaluation_interval: 15s
tests:
  - name: a healthy fleet with a quiet LAN and old losses raises nothing
    interval: 15s
    input_series:
      - {series: 'up{job="reckoner"}', values: 1x40}
      - {series: 'reckoner_monitor_connected', values: 1x40}
      - {series: 'reckoner_up{box="a"}', values: 1x20 0 1x18}
      - {series: 'reckoner_shared_name{box="a"}', values: 0x40}
      - {series: 'reckoner_alarm{box="a",alarm="silent_lan"}', values: 1x40}
      - {series: 'reckoner_alarm{box="a",alarm="heat"}', values: 0x40}
      - {series: 'reckoner_kernel_drops_total{box="a"}', values: 7x40}
      - {series: 'reckoner_uptime_s{box="a"}', values: 100+15x40}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[10m])', eval_time: 10m, exp_samples: []}

  - name: each trouble of a box raises its own alert
    interval: 15s
    input_series:
      - {series: 'up{job="reckoner"}', values: 1x8}
      - {series: 'reckoner_monitor_connected', values: 1x8}
      - {series: 'reckoner_up{box="dead"}', values: 1 0x7}
      - {series: 'reckoner_shared_name{box="twin"}', values: 1x8}
      - {series: 'reckoner_uptime_s{box="twin"}', values: 900 20 930 50 960 80 990 110 1020}
      - {series: 'reckoner_alarm{box="hot",alarm="heat"}', values: 0x7 1}
      - {series: 'reckoner_alarm{box="lone",alarm="lost_host"}', values: 1x8}
      - {series: 'reckoner_kernel_drops_total{box="lossy"}', values: 0 0 9x6}
      - {series: 'reckoner_uptime_s{box="reborn"}', values: 900 5+15x7}
    promql_expr_test:
      - expr: count by (alertname, box, severity) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="ReckonerBoxDown",box="dead",severity="critical"}', value: 1}
          - {labels: '{alertname="ReckonerSharedName",box="twin",severity="critical"}', value: 1}
          - {labels: '{alertname="ReckonerFault",box="hot",severity="critical"}', value: 1}
          - {labels: '{alertname="ReckonerWarning",box="lone",severity="warning"}', value: 1}
          - {labels: '{alertname="ReckonerPacketsLost",box="lossy",severity="warning"}', value: 1}
          - {labels: '{alertname="ReckonerBoxRestarted",box="reborn",severity="warning"}', value: 1}
    alert_rule_test:
      - alertname: ReckonerFault
        eval_time: 2m
        exp_alerts:
          - exp_labels: {box: hot, alarm: heat, severity: critical}
            exp_annotations: {summary: Box hot has the fault heat}

  - name: a lost broker or monitor is not blamed on the boxes
    interval: 15s
    input_series:
      - {series: 'up{job="reckoner",instance="first"}', values: 1x8}
      - {series: 'up{job="reckoner",instance="second"}', values: 0x8}
      - {series: 'reckoner_monitor_connected{instance="first"}', values: 0x8}
      - {series: 'reckoner_up{box="a",instance="first"}', values: 0x8}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS)
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="ReckonerBrokerLost",instance="first"}', value: 1}
          - {labels: '{alertname="ReckonerMonitorDown",instance="second"}', value: 1}
