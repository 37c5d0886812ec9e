// @ts-check
// Writes a cookie for a Streamlit page, which can read one but not set one.

const SECONDS = 400 * 86_400; // the longest that browsers allow

/** @param {{ data: { name: string, value: string } }} component */
export default function ({ data: { name, value } }) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari before 18.4 has no other way
  document.cookie = `${name}=${value}; Max-Age=${SECONDS}; Path=/; SameSite=Lax`;
}
