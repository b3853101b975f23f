// Whether `call`, which names `declared`, may run `override`: its class must fit the receiver's.
(override = declared OR call.dispatch AND CASE WHEN call.receivers IS NULL THEN true ELSE EXISTS {
  MATCH (override)<-[:CONTAINS]-(owner)
  WHERE owner:File OR EXISTS {
    (owner)<-[:INHERITS*0..]-()-[:INHERITS*0..]->(class) WHERE class.id IN call.receivers
  }
} END)
