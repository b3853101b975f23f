export declare class BroadcastOperator {
  broadcast: BroadcastOperator;
  local: BroadcastOperator;
  volatile: BroadcastOperator;
  to(room: any): BroadcastOperator;
  in(room: any): BroadcastOperator;
  except(room: any): BroadcastOperator;
  emit(event: any, ...values: any[]): boolean;
  emitWithAck(event: any, ...values: any[]): Promise<any>;
}
export declare class Socket extends BroadcastOperator {
  nsp: Namespace;
  on(event: any, listener: any): this;
  once(event: any, listener: any): this;
}
export declare class Namespace extends BroadcastOperator {
  on(event: any, listener: (socket: Socket) => any): this;
  use(middleware: (socket: Socket, next: any) => any): this;
}
export declare class Server extends Namespace {
  sockets: Namespace;
  of(name: any, listener?: (socket: Socket) => any): Namespace;
}

declare function listen(server?: any, options?: any): Server;
export default listen;
