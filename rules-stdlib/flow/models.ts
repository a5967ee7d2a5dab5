// Which of the models in `library.ts` stands for each function and method of the standard libraries.

import { Key, symbolFor } from './symbols';

export enum Model {
  None,
  // Methods.
  Append,
  Prepend,
  Insert,
  AppendAll,
  Merge,
  Put,
  PutIfAbsent,
  Compute,
  Get,
  Pop,
  Shift,
  Remove,
  Pick,
  Clear,
  Copy,
  Reorder,
  Concat,
  Filter,
  Find,
  Each,
  Map,
  FlatMap,
  Keys,
  Values,
  Entries,
  Next,
  Test,
  Then,
  Catch,
  // Functions.
  Assign,
  Same,
  Clone,
  ListOf,
  ListFrom,
  MapOf,
  KeysOf,
  ValuesOf,
  EntriesOf,
  Enumerate,
  NextOf,
  Zip,
  Unordered,
  CopyTo,
  CopyFields,
  AddTo,
  Wraps,
  RemoveFrom,
  GetAttribute,
  SetAttribute,
  All,
  Promise,
  Predicate,
}

export class Library {
  /** What makes a router in Express, Hono, Koa, FastAPI, chi and `net/http`. */
  readonly routers: Set<i32> = setOf('express Router Hono OpenAPIHono FastAPI APIRouter NewRouter NewServeMux');
  /** What adds a route, in JavaScript. */
  readonly verbs: Set<i32> = setOf('get post put patch delete head options on');
  /** The methods of a Django query set that give one row, and those that give another query set. */
  readonly rowGetters: Set<i32> = setOf('get first last latest earliest create aget afirst alast acreate');
  readonly refiners: Set<i32> = setOf(
    'all filter exclude order_by reverse distinct annotate only defer using iterator select_related prefetch_related select_for_update',
  );
  private readonly methods: Map<i32, Model> = new Map<i32, Model>();
  private readonly functions: Map<u64, Model> = new Map<u64, Model>();

  constructor() {
    this.method(Model.Append, 'push append add addLast offer offerLast addElement put_nowait enqueue PushBack');
    this.method(Model.Append, 'write writelines Write WriteString WriteByte WriteRune');
    this.method(Model.Prepend, 'unshift addFirst offerFirst appendleft PushFront');
    this.method(Model.Insert, 'insert splice fill');
    this.method(Model.AppendAll, 'extend addAll');
    this.method(Model.Merge, 'update putAll');
    this.method(Model.Put, 'set put replace setAttribute setProperty setItem Set Store Add');
    this.method(Model.PutIfAbsent, 'putIfAbsent setdefault');
    this.method(Model.Compute, 'compute computeIfAbsent computeIfPresent merge');
    this.method(Model.Get, 'get at getOrDefault getAttribute getProperty getItem elementAt Get');
    this.method(Model.Pop, 'pop removeLast pollLast');
    this.method(Model.Shift, 'shift poll popleft removeFirst pollFirst take get_nowait');
    this.method(Model.Remove, 'remove delete discard');
    this.method(
      Model.Pick,
      'peek first last getFirst getLast element findFirst findAny orElse orElseThrow nextElement',
    );
    this.method(Model.Clear, 'clear');
    this.method(Model.Copy, 'copy clone stream iterator toArray toList collect');
    this.method(Model.Reorder, 'slice subList sort reverse toSorted toReversed sorted distinct limit skip');
    this.method(Model.Concat, 'concat union');
    this.method(Model.Filter, 'filter');
    this.method(Model.Find, 'find findLast');
    this.method(Model.Each, 'forEach some every anyMatch allMatch noneMatch findIndex ifPresent');
    this.method(Model.Map, 'map');
    this.method(Model.FlatMap, 'flatMap');
    this.method(Model.Keys, 'keys keySet');
    this.method(Model.Values, 'values');
    this.method(Model.Entries, 'entries items entrySet');
    this.method(Model.Next, 'next');
    this.method(
      Model.Test,
      'includes has contains containsKey containsValue equals equalsIgnoreCase isEmpty isPresent',
    );
    this.method(Model.Test, 'startsWith endsWith startswith endswith hasNext hasOwnProperty matches test size isBlank');
    this.method(Model.Then, 'then thenApply thenAccept thenCompose');
    this.method(Model.Catch, 'catch finally');

    this.function(Model.Assign, 'Object.assign');
    this.function(Model.Same, 'Object.freeze Object.seal Promise.resolve Objects.requireNonNull');
    this.function(Model.Clone, 'structuredClone');
    this.function(Model.Same, 'http.HandlerFunc gin.HandlerFunc echo.HandlerFunc');
    this.function(Model.ListOf, 'Array.of List.of Set.of Stream.of Arrays.asList Optional.of Optional.ofNullable');
    this.function(Model.ListFrom, 'Array.from Arrays.stream List.copyOf list tuple set frozenset iter deque');
    this.function(Model.MapOf, 'Map.of');
    this.function(Model.KeysOf, 'Object.keys');
    this.function(Model.ValuesOf, 'Object.values');
    this.function(Model.EntriesOf, 'Object.entries');
    this.function(Model.Enumerate, 'enumerate');
    this.function(Model.NextOf, 'next');
    this.function(Model.Zip, 'zip');
    this.function(Model.Unordered, 'sorted reversed');
    this.function(Model.CopyTo, 'System.arraycopy');
    this.function(Model.CopyFields, 'BeanUtils.copyProperties BeanUtil.copyProperties');
    this.function(Model.AddTo, 'Collections.addAll heapq.heappush heappush bisect.insort io.WriteString io.Copy');
    this.function(Model.AddTo, 'fmt.Fprint fmt.Fprintf fmt.Fprintln');
    this.function(Model.Wraps, 'functools.wraps wraps');
    this.function(Model.RemoveFrom, 'delattr Reflect.deleteProperty');
    this.function(Model.GetAttribute, 'getattr Reflect.get');
    this.function(Model.SetAttribute, 'setattr Reflect.set');
    this.function(Model.All, 'Promise.all');
    this.function(Model.Promise, 'Promise');
    this.function(Model.Predicate, 'Boolean bool isinstance hasattr callable Array.isArray errors.Is Objects.equals');
    this.function(Model.Predicate, 'len cap strings.Contains strings.HasPrefix strings.HasSuffix strings.EqualFold');
    this.function(Model.Predicate, 'slices.Contains bytes.Equal Objects.isNull Objects.nonNull');
  }

  modelOf(qualifier: i32, name: i32, hasReceiver: bool): Model {
    const key = ((qualifier as u64) << 32) | name;
    if (this.functions.has(key) && (qualifier !== Key.None || !hasReceiver)) return this.functions.get(key);
    return hasReceiver && this.methods.has(name) ? this.methods.get(name) : Model.None;
  }

  private method(model: Model, names: string): void {
    const words = names.split(' ');
    for (let index = 0; index < words.length; index++) this.methods.set(symbolFor(words[index]), model);
  }

  private function(model: Model, names: string): void {
    const words = names.split(' ');
    for (let index = 0; index < words.length; index++) {
      const parts = words[index].split('.');
      const qualifier: u64 = parts.length > 1 ? symbolFor(parts[0]) : Key.None;
      this.functions.set((qualifier << 32) | symbolFor(parts[parts.length - 1]), model);
    }
  }
}

function setOf(names: string): Set<i32> {
  const symbols = new Set<i32>();
  const words = names.split(' ');
  for (let index = 0; index < words.length; index++) symbols.add(symbolFor(words[index]));
  return symbols;
}
