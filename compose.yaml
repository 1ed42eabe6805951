services:
  bot:
    build: .
    env_file: .env
    environment:
      DATABASE_PATH: /data/little-big-monster.db
    volumes:
      - data:/data
    init: true
    restart: unless-stopped

volumes:
  data:
