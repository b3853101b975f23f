// A route's description is the object that it is made from.

export declare function createRoute<T>(route: T): T;
