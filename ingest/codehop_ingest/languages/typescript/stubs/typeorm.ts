// What TypeORM's repositories, managers and query builders give. `M` is an entity.

type Target<M> = new () => M;
export type EntityTarget<M> = Target<M>;
export type DeepPartial<M> = M;
export type Relation<M> = M;
export type TreeRepository<M> = Repository<M>;
export type MongoRepository<M> = Repository<M>;
export type Connection = DataSource;

export interface FindOneOptions<M> {}
export interface FindManyOptions<M> extends FindOneOptions<M> {}
export interface FindOptionsWhere<M> extends FindOneOptions<M> {}
export interface FindConditions<M> extends FindOneOptions<M> {}
export interface FindOptionsOrder<M> extends FindOneOptions<M> {}
export interface FindOptionsSelect<M> extends FindOneOptions<M> {}
export interface FindOptionsRelations<M> extends FindOneOptions<M> {}
export interface WhereExpressionBuilder {
  where(...parts: any[]): this;
  andWhere(...parts: any[]): this;
  orWhere(...parts: any[]): this;
}
export declare class Brackets { constructor(build: (builder: WhereExpressionBuilder) => any); }
export interface QueryRunner { manager: EntityManager }

export declare function getRepository<M>(model: Target<M>, connection?: any): Repository<M>;
export declare function getCustomRepository<R>(repository: Target<R>, connection?: any): R;
export declare function getManager(connection?: any): EntityManager;
export declare function getConnection(name?: any): DataSource;
export declare function createConnection(options?: any): Promise<DataSource>;
export declare function createQueryBuilder<M>(model?: Target<M>, ...alias: any[]): SelectQueryBuilder<M>;

export declare function OneToOne<M>(model: () => Target<M>, inverse?: (other: M) => any, options?: any): any;
export declare function OneToMany<M>(model: () => Target<M>, inverse?: (other: M) => any, options?: any): any;
export declare function ManyToOne<M>(model: () => Target<M>, inverse?: (other: M) => any, options?: any): any;
export declare function ManyToMany<M>(model: () => Target<M>, inverse?: (other: M) => any, options?: any): any;

declare class Session {
  query<R>(text: string, values?: any[]): Promise<R>;
  getRepository<M>(model: Target<M>): Repository<M>;
  getTreeRepository<M>(model: Target<M>): Repository<M>;
  getMongoRepository<M>(model: Target<M>): Repository<M>;
  getCustomRepository<R>(repository: Target<R>): R;
  createQueryBuilder<M>(model?: Target<M>, ...alias: any[]): SelectQueryBuilder<M>;
  transaction<R>(run: (manager: EntityManager) => R | Promise<R>): Promise<R>;
  transaction<R>(isolation: string, run: (manager: EntityManager) => R | Promise<R>): Promise<R>;
}

export declare class DataSource extends Session {
  manager: EntityManager;
  initialize(): Promise<this>;
  createEntityManager(runner?: any): EntityManager;
  createQueryRunner(mode?: any): QueryRunner;
}

export declare class EntityManager extends Session {
  withRepository<R>(repository: R): R;
  create<M>(model: Target<M>, values?: any): M;
  merge<M>(model: Target<M>, ...values: any[]): M;
  save<M>(model: Target<M>, values: any, options?: any): Promise<M>;
  save<M>(entity: M, options?: any): Promise<M>;
  find<M>(model: Target<M>, ...query: any[]): Promise<M[]>;
  findBy<M>(model: Target<M>, ...query: any[]): Promise<M[]>;
  findByIds<M>(model: Target<M>, ...query: any[]): Promise<M[]>;
  findAndCount<M>(model: Target<M>, ...query: any[]): Promise<[M[], number]>;
  findAndCountBy<M>(model: Target<M>, ...query: any[]): Promise<[M[], number]>;
  findOne<M>(model: Target<M>, ...query: any[]): Promise<M>;
  findOneBy<M>(model: Target<M>, ...query: any[]): Promise<M>;
  findOneById<M>(model: Target<M>, ...query: any[]): Promise<M>;
  findOneOrFail<M>(model: Target<M>, ...query: any[]): Promise<M>;
  findOneByOrFail<M>(model: Target<M>, ...query: any[]): Promise<M>;
  preload<M>(model: Target<M>, ...query: any[]): Promise<M>;
}

export declare class Repository<M> {
  manager: EntityManager;
  createQueryBuilder(...alias: any[]): SelectQueryBuilder<M>;
  extend<E>(methods: E): this & E;
  create(values?: any): M;
  merge(...values: any[]): M;
  save<V>(values: V, options?: any): Promise<V & M>;
  remove<V>(entities: V, options?: any): Promise<V>;
  find(...query: any[]): Promise<M[]>;
  findBy(...query: any[]): Promise<M[]>;
  findByIds(...query: any[]): Promise<M[]>;
  findAndCount(...query: any[]): Promise<[M[], number]>;
  findAndCountBy(...query: any[]): Promise<[M[], number]>;
  findOne(...query: any[]): Promise<M>;
  findOneBy(...query: any[]): Promise<M>;
  findOneById(...query: any[]): Promise<M>;
  findOneOrFail(...query: any[]): Promise<M>;
  findOneByOrFail(...query: any[]): Promise<M>;
  preload(...query: any[]): Promise<M>;
}

export declare class BaseEntity {
  save(options?: any): Promise<this>;
  remove(options?: any): Promise<this>;
  static getRepository(): Repository<this>;
  static createQueryBuilder(alias?: any): SelectQueryBuilder<this>;
  static create(values?: any): this;
  static save(values: any, options?: any): Promise<this>;
  static find(...query: any[]): Promise<this[]>;
  static findBy(...query: any[]): Promise<this[]>;
  static findByIds(...query: any[]): Promise<this[]>;
  static findAndCount(...query: any[]): Promise<[this[], number]>;
  static findAndCountBy(...query: any[]): Promise<[this[], number]>;
  static findOne(...query: any[]): Promise<this>;
  static findOneBy(...query: any[]): Promise<this>;
  static findOneById(...query: any[]): Promise<this>;
  static findOneOrFail(...query: any[]): Promise<this>;
  static findOneByOrFail(...query: any[]): Promise<this>;
  static preload(...query: any[]): Promise<this>;
}

// It stands for the builders of updates, inserts and deletes too.
export declare class SelectQueryBuilder<M> {
  getOne(): Promise<M>;
  getOneOrFail(): Promise<M>;
  getMany(): Promise<M[]>;
  getManyAndCount(): Promise<[M[], number]>;
  from<N>(model: Target<N>, alias?: any): SelectQueryBuilder<N>;
  into<N>(model: Target<N>, columns?: any): SelectQueryBuilder<N>;
  update(): this;
  update<N>(model: Target<N>, values?: any): SelectQueryBuilder<N>;
  select(...parts: any[]): this;
  addSelect(...parts: any[]): this;
  distinct(...parts: any[]): this;
  distinctOn(...parts: any[]): this;
  where(...parts: any[]): this;
  andWhere(...parts: any[]): this;
  orWhere(...parts: any[]): this;
  whereInIds(...parts: any[]): this;
  having(...parts: any[]): this;
  andHaving(...parts: any[]): this;
  orHaving(...parts: any[]): this;
  groupBy(...parts: any[]): this;
  addGroupBy(...parts: any[]): this;
  orderBy(...parts: any[]): this;
  addOrderBy(...parts: any[]): this;
  leftJoin(...parts: any[]): this;
  leftJoinAndSelect(...parts: any[]): this;
  leftJoinAndMapOne(...parts: any[]): this;
  leftJoinAndMapMany(...parts: any[]): this;
  innerJoin(...parts: any[]): this;
  innerJoinAndSelect(...parts: any[]): this;
  innerJoinAndMapOne(...parts: any[]): this;
  innerJoinAndMapMany(...parts: any[]): this;
  loadRelationCountAndMap(...parts: any[]): this;
  setParameter(...parts: any[]): this;
  setParameters(...parts: any[]): this;
  setFindOptions(...parts: any[]): this;
  setLock(...parts: any[]): this;
  withDeleted(...parts: any[]): this;
  cache(...parts: any[]): this;
  clone(...parts: any[]): this;
  skip(...parts: any[]): this;
  take(...parts: any[]): this;
  limit(...parts: any[]): this;
  offset(...parts: any[]): this;
  insert(...parts: any[]): this;
  values(...parts: any[]): this;
  set(...parts: any[]): this;
  delete(...parts: any[]): this;
  softDelete(...parts: any[]): this;
  returning(...parts: any[]): this;
}
