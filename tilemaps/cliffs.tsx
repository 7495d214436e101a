<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" tiledversion="1.8.2" name="cliffs" tilewidth="32" tileheight="32" tilecount="32" columns="8">
 <image source="cliffs.png" width="256" height="128" />
 <tile id="0" type="rock" />
 <tile id="1" type="rock" />
 <tile id="2" type="rock" />
 <tile id="3" type="rock" />
 <tile id="4" type="rock" />
 <tile id="5" type="rock" />
 <tile id="6" type="rock" />
 <tile id="7" type="rock" />
 <tile id="8" type="rock" />
 <tile id="9" type="rock" />
 <tile id="10" type="rock" />
 <tile id="11" type="rock" />
 <tile id="12" type="rock" />
 <tile id="13" type="rock" />
 <tile id="14" type="rock" />
 <tile id="15" type="rock" />
 <tile id="16" type="rock" />
 <tile id="17" type="rock" />
 <tile id="18" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,32 32,0 32,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="19" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="20" type="plank">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 32,12 0,12" />
   </object>
  </objectgroup>
 </tile>
 <tile id="21" type="lift">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 32,12 0,12" />
   </object>
  </objectgroup>
 </tile>
 <tile id="22" type="ladder">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 24,0 24,32 8,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="23" type="spikes">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="2,16 30,16 30,32 2,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="24" type="gem">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="6,7 26,7 26,28 6,28" />
   </object>
  </objectgroup>
 </tile>
 <tile id="25" type="chain" />
 <tile id="26" type="tree" />
 <tile id="27" type="pine" />
 <tile id="28" type="flowers" />
 <tile id="29" type="saw">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="28,21 21,28 11,28 4,21 4,11 11,4 21,4 28,11" />
   </object>
  </objectgroup>
 </tile>
</tileset>
