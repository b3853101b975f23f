// A slice's action stands for the reducer that takes it.

interface _Options<R, S> {
  reducers: R;
  selectors: S;
}
export interface Slice<State, R, S> {
  actions: R;
  caseReducers: R;
  selectors: S;
}

export declare function createSlice<State, R = never, S = never>(
  options: _Options<R, S>,
): Slice<State, R, S>;
