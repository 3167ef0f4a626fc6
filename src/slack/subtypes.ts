/** The subtypes of a message that a person writes. The rest are apps' posts and Slack's notices. */
export const PERSONAL_SUBTYPES = ["me_message", "thread_broadcast", "file_share"] as const;
