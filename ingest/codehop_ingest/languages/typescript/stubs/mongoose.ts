// What Mongoose's models and queries give. `M` is the type of a document.

export type HydratedDocument<M> = M;
export type PaginateModel<M> = Model<M>;
export interface FilterQuery<M> {}
export interface UpdateQuery<M> {}

export declare function model<M>(name: _ClassOrName<M>): _ClassOf<M> | Model<M>;
export declare function model<M>(name: string, schema: any, ...options: any[]): Model<M>;

export interface Model<M> {
  new (values?: any): M;
  create(...values: any[]): Promise<M>;
  insertMany(...values: any[]): Promise<M[]>;
  find(...query: any[]): Query<M[], M>;
  findOne(...query: any[]): Query<M, M>;
  findById(...query: any[]): Query<M, M>;
  findOneAndUpdate(...query: any[]): Query<M, M>;
  findOneAndReplace(...query: any[]): Query<M, M>;
  findOneAndDelete(...query: any[]): Query<M, M>;
  findByIdAndUpdate(...query: any[]): Query<M, M>;
  findByIdAndDelete(...query: any[]): Query<M, M>;
}

// The base of what `model(name, schema)` makes. Mongoose has no name for it.
export declare class CompiledModel extends _Named {
  static create(...values: any[]): Promise<this>;
  static insertMany(...values: any[]): Promise<this[]>;
  static find(...query: any[]): Query<this[], this>;
  static findOne(...query: any[]): Query<this, this>;
  static findById(...query: any[]): Query<this, this>;
  static findOneAndUpdate(...query: any[]): Query<this, this>;
  static findOneAndReplace(...query: any[]): Query<this, this>;
  static findOneAndDelete(...query: any[]): Query<this, this>;
  static findByIdAndUpdate(...query: any[]): Query<this, this>;
  static findByIdAndDelete(...query: any[]): Query<this, this>;
  save(...options: any[]): Promise<this>;
}

export interface Query<R, M> extends Promise<R> {
  exec(): Promise<R>;
  where(...parts: any[]): this;
  select(...parts: any[]): this;
  sort(...parts: any[]): this;
  populate(...parts: any[]): this;
  limit(...parts: any[]): this;
  skip(...parts: any[]): this;
  lean(...parts: any[]): this;
  session(...parts: any[]): this;
  orFail(...parts: any[]): this;
}
