display_information:
  name: Buzzbingo
  description: Buzzword bingo that plays itself during your stand-up, plus buzz-phrases and bloopers.
  background_color: "#5c4400"
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: true
  bot_user:
    display_name: buzzbingo
    always_online: true
  shortcuts:
    - name: Find bloopers
      type: message
      callback_id: find_bloopers
      description: Groups the lines of this message's file by their vowel-less pattern
    - name: Hear this meeting
      type: message
      callback_id: hear_meeting
      description: Plays this message's transcript against the open round of bingo
  slash_commands:
    - command: /bingo
      description: Deal or show your buzzword bingo card
      usage_hint: "[status | words | scores | settings | help]"
      should_escape: false
    - command: /buzz
      description: Make a buzz-phrase
      usage_hint: "[257 | corporate | standup | help]"
      should_escape: false
    - command: /blooper
      description: Group a shared file's lines by their vowel-less pattern
      usage_hint: "[link] [length=N] [occurrences=N] [column=NAME]"
      should_escape: false
oauth_config:
  scopes:
    bot:
      - channels:history
      - channels:read
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history
      - groups:read
      - im:history
      - im:write
      - reactions:write
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_uninstalled
      - channel_archive
      - channel_deleted
      - channel_id_changed
      - channel_left
      - file_deleted
      - group_archive
      - group_deleted
      - group_left
      - member_joined_channel
      - member_left_channel
      - message.channels
      - message.groups
      - tokens_revoked
      - user_change
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
