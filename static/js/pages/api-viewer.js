import { byId } from "../dom.js";

const domNode = byId("viewer");
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null });
