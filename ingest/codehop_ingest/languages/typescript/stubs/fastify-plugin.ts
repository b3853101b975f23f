// A wrapped plugin is the same function.

export default function fastifyPlugin<T>(plugin: T, options?: any): T;
