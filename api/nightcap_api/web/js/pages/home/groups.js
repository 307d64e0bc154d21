// The groups that this browser has seen or hosts.

import { call, hasToken } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { knownGroup, knownGroups, rememberGroup } from "../../lib/groups.js";
import { icon } from "../../ui/icons.js";
import { link } from "../../ui/parts.js";

/** @returns {() => Content} */
export function yourGroups() {
  // Another of its hosts may have changed a group's code.
  const learn = (/** @type {{groups: GroupCode[]}} */ { groups }) => {
    for (const group of groups) if (!knownGroup(group.code)) rememberGroup(group);
    redraw();
  };
  if (hasToken()) call("/v1/groups").then(learn, () => {});
  return () => {
    const links = knownGroups().map(({ code, name }) =>
      link(".button", `/g/${code}`, icon("crown"), h("bdi.clip.grow", null, name), icon("next")),
    );
    return links.length > 0 && h("nav.your-groups", { "aria-label": "Your groups" }, links);
  };
}
