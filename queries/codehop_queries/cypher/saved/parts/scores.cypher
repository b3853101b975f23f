// The columns for a `node`'s fan-in, fan-out and churn, tests aside.
COUNT { (node)<-[:CALLS]-(caller {is_test: false})
        WHERE caller.project = node.project OR NOT caller.project CONTAINS '@' } AS fan_in,
COUNT { (node)-[:CALLS]->({is_test: false}) } AS fan_out,
COUNT { (node)<-[:TOUCHES]-(:Commit) } AS churn
