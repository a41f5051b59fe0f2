import { courseBank } from "../quiz/bank.js";
import { exam } from "../quiz/exam.js";
import { marking } from "../quiz/marking.js";
import "../quiz/modes.js";
import { overview } from "../quiz/overview.js";
import { closingQuestions, due, practice } from "../quiz/practice.js";
import { ownLecture, readyLectures, slides } from "../slides/lectures.js";
import { yourRooms } from "../slides/tallies.js";
import { downloads } from "../tools/downloads.js";
import { embed } from "../tools/embed.js";
import { classLink, files, wayIn } from "../tools/links.js";
import { shelf } from "../tools/shelf.js";
import { studyPoint, trainer } from "../tools/trainer.js";
import { upload } from "../tools/upload.js";
import { TOOLS } from "../stage/registry.js";

Object.assign(TOOLS, {
  "class-link": classLink,
  "closing-questions": closingQuestions,
  "course-bank": courseBank,
  downloads,
  due,
  embed,
  exam,
  files,
  marking,
  overview,
  "own-lecture": ownLecture,
  practice,
  "ready-lectures": readyLectures,
  shelf,
  slides,
  "study-point": studyPoint,
  trainer,
  upload,
  "way-in": wayIn,
  "your-rooms": yourRooms,
});
