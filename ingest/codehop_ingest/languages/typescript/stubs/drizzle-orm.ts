// What Drizzle's tables give.

// The base of what `pgTable(name, columns)` and its like make.
export declare class Table {
  static $inferSelect: this;
  static $inferInsert: this;
}

export type InferSelectModel<T> = T;
export type InferInsertModel<T> = T;
