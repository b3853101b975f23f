// What Mongoose's models and queries give. `M` is the type of a document.

export type HydratedDocument<M> = M;
export type PaginateModel<M> = Model<M>;
export interface FilterQuery<M> {}
export interface UpdateQuery<M> {}

export declare function model<M>(name: string, ...schema: any[]): Model<M>;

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
