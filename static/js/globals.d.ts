declare const django: {
  gettext(text: string): string;
  ngettext(one: string, many: string, count: number): string;
};

declare function SwaggerUIBundle(options: object): void;
