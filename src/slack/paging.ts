/** Follows a method's cursor, a page at a time and for at most `most` pages. */
export async function* pagesOf<Page extends { response_metadata?: { next_cursor?: string } }>(
  read: (cursor: string | undefined) => Promise<Page>,
  most: number,
): AsyncGenerator<Page> {
  let cursor: string | undefined;
  for (let count = 0; count < most && (count === 0 || cursor); count += 1) {
    const page = await read(cursor);
    yield page;
    cursor = page.response_metadata?.next_cursor;
  }
}
