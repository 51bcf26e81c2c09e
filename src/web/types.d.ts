// The shapes that the dashboard's modules share. Only the type checker reads this file.

// biome-ignore lint/suspicious/noExplicitAny: the columns of a row are known only at run time.
type Json = any;
type Row = Record<string, Json>;
type Query = Record<string, string | number | string[] | null | undefined>;
type Child = Node | string | number | false | null | undefined | Child[];
type Props = Record<string, string | number | boolean | null | undefined | ((event: Json) => unknown)>;
type Tone = "good" | "warn" | "bad" | "quiet";
type View = import("./assets/js/lib/view.js").View;

/** A column as the API describes it. */
interface Field {
  name: string;
  type: string;
  help?: string;
  visibility?: string;
}

interface Kind {
  name: string;
  kind: string;
  group: string;
  plural: string;
  namespaced: boolean;
  columns: Field[];
}

interface Caller {
  name: string;
  role: "admin" | "token" | "kubernetes";
  /** For each kind that it may list, the namespaces in which; null for all. */
  kinds: Record<string, string[] | null>;
}

interface Cluster {
  name: string;
  labels: Record<string, string> | null;
}

interface Session {
  has_token: boolean;
  takes_kubernetes_tokens?: boolean;
  needs_cluster?: boolean;
}

interface Stream {
  cluster: string;
  resource: string;
  namespace: string | null;
  state: string;
  error: string | null;
  synced_at: string | null;
}

interface Freshness {
  current: boolean;
  as_of: string | null;
  behind: Stream[];
  gaps?: { resource: string }[];
}

/** What every list of the API has, beside members of its own. */
interface Listing extends Row {
  items: Row[];
  total: number;
}

/** A column as a table shows it. */
interface Column {
  name: string;
  label: string;
  help?: string;
  /** The class of its cells. */
  style?: string;
  isSortable?: boolean;
  show: (row: Row) => Child;
}

interface Page {
  title: string;
  body: Child;
  /** It shows the present, whatever the time control says. */
  isTimeless?: boolean;
  /** It is not drawn again until the address changes. */
  isStill?: boolean;
}
