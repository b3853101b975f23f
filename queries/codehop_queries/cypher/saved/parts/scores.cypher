// The columns for a `node`'s fan-in, fan-out and churn, tests aside.
COUNT { (node)<-[:CALLS]-({is_test: false}) } AS fan_in,
COUNT { (node)-[:CALLS]->({is_test: false}) } AS fan_out,
COUNT { (node)<-[:TOUCHES]-(:Commit) } AS churn
