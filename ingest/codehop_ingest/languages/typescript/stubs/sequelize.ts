// What Sequelize's models give.

export type NonAttribute<T> = T;
export interface FindOptions<M> {}
export interface WhereOptions<M> {}
interface Counted<M> { rows: M[] }

export declare class Model {
  static build(...values: any[]): this;
  static findAll(...query: any[]): Promise<this[]>;
  static findOne(...query: any[]): Promise<this>;
  static findByPk(...query: any[]): Promise<this>;
  static create(...query: any[]): Promise<this>;
  static bulkCreate(...query: any[]): Promise<this[]>;
  static findOrCreate(...query: any[]): Promise<[this, boolean]>;
  static upsert(...query: any[]): Promise<[this, boolean]>;
  static findAndCountAll(...query: any[]): Promise<Counted<this>>;
  save(...values: any[]): Promise<this>;
  update(...values: any[]): Promise<this>;
  reload(...values: any[]): Promise<this>;
}
