export declare function createTRPCReact<T>(options?: any): T;
