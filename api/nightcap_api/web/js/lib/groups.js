// The groups that this browser has seen, the latest first.

import { call } from "../api/requests.js";
import { notify } from "../app.js";
import { isolated } from "./letters.js";
import { getStored, setStored } from "./storage.js";

const MOST_KEPT = 20;

/** @param {string} code */
export const groupPath = (code) => `/v1/groups/${encodeURIComponent(code)}`;

/** @returns {KnownGroup[]} */
export function knownGroups() {
  try {
    return [...JSON.parse(getStored("groups"))];
  } catch {
    return [];
  }
}

/** @param {string} code */
export const knownGroup = (code) => knownGroups().find((one) => one.code === code);

/** @param {string} code */
const besides = (code) => knownGroups().filter((one) => one.code !== code);

/** @param {GroupCode} group @param {Partial<KnownGroup>} [more] */
export function rememberGroup({ code, name }, more) {
  const all = [{ ...knownGroup(code), ...more, code, name }, ...besides(code)];
  setStored("groups", JSON.stringify(all.slice(0, MOST_KEPT)));
}

/** @param {string} code */
export const forgetGroup = (code) => setStored("groups", JSON.stringify(besides(code)));

/** Makes this browser a host of the key's group. @param {string} key @returns {Promise<GroupCode>} */
export async function hostWithKey(key) {
  const group = await call("/v1/group-keys", { key });
  setStored("token", group.token);
  rememberGroup(group, { key });
  notify(`This device now hosts ${isolated(group.name)}.`, "status");
  return group;
}
